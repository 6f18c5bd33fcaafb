/* driver.c closes this file descriptor, which it never has, where counter.c is to print. */
enum { MARK = 0x7C64C64 };
