/* The least of frontends, which can be built for any platform.
 *
 *   driver CORE digest|time|count [CONTENT STATE OPTIONS FRAMES]...
 *
 * Plays each content from its state, with options as lines of KEY=VALUE, where - stands for none.
 * `digest` prints checksums of a run with random input, and saves into ./saves.
 * `time` prints the processor seconds of a run with none.
 * `count` takes a folder of states, named from 0 up. It marks the run from each for counter.c, and adds its RAM to ./ram. */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "mark.h"

#if defined __EMSCRIPTEN__
#include <emscripten.h>
#elif defined _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#endif

enum { STACK_SIZE = 128 << 10, FRAMES_PER_CHECKSUM = 10, MAX_WIDTH = 512, MAX_HEIGHT = 320 };
/* x64 resets itself in its first frames, and a core draws all rows of the first after a load. */
enum { STARTING_FRAMES = 10, SETTLING_FRAMES = 2 };

/* libretro's numbers. */
enum { GET_SYSTEM_DIRECTORY = 9, SET_PIXEL_FORMAT = 10, GET_VARIABLE = 15, GET_SAVE_DIRECTORY = 31, SET_GEOMETRY = 37 };
enum { GET_LOG_INTERFACE = 27, SET_MESSAGE_EXT = 60, GET_INPUT_BITMASKS = 51 | 0x10000, XRGB8888 = 1 };
enum { GET_AUDIO_VIDEO_ENABLE = 47 | 0x10000, PICTURE_AND_SOUND = 3 };
enum { DEVICE_JOYPAD = 1, ALL_BUTTONS = 256, JOYSTICK_BUTTONS = 0xF1, MEMORY_SAVE_RAM = 0, MEMORY_SYSTEM_RAM = 2 };

struct game_info {
    const char *path;
    const void *rest[3];
};

#define EXPORTS(X) \
    X(void, set_environment, (bool (*)(unsigned, void *))) \
    X(void, set_video_refresh, (void (*)(const void *, unsigned, unsigned, size_t))) \
    X(void, set_audio_sample_batch, (size_t (*)(const int16_t *, size_t))) \
    X(void, set_input_poll, (void (*)(void))) \
    X(void, set_input_state, (int16_t (*)(unsigned, unsigned, unsigned, unsigned))) \
    X(void, init, (void)) \
    X(void, deinit, (void)) \
    X(bool, load_game, (const struct game_info *)) \
    X(void, unload_game, (void)) \
    X(void, reset, (void)) \
    X(void, run, (void)) \
    X(size_t, serialize_size, (void)) \
    X(bool, serialize, (void *, size_t)) \
    X(bool, unserialize, (const void *, size_t)) \
    X(void *, get_memory_data, (unsigned)) \
    X(size_t, get_memory_size, (unsigned))

#ifdef __EMSCRIPTEN__
#define DECLARE(result, name, parameters) extern result retro_##name parameters;
#else
#define DECLARE(result, name, parameters) static result(*retro_##name) parameters;
#endif
EXPORTS(DECLARE)

static bool is_timed, is_counted, is_checked;
/* Each line ends with a zero. */
static char *options, *options_end;
static size_t pixel_size = sizeof(uint16_t);
static uint32_t chance, pictures;
static uint32_t screen[MAX_HEIGHT][MAX_WIDTH];

static _Noreturn void fail(const char *complaint, const char *subject) {
    fprintf(stderr, "%s: %s\n", complaint, subject);
    exit(EXIT_FAILURE);
}

/* A macro, which cppcheck can see through. */
#define require(holds, complaint, subject) \
    if (!(holds)) fail(complaint, subject)

/* Of whole words, which all of the core's buffers are. */
static uint32_t checksum(uint32_t sum, const void *data, size_t size) {
    for (size_t at = 0; at + sizeof sum <= size; at += sizeof sum) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        sum = ((sum << 5 | sum >> 27) ^ word) * 16777619 + 1;
    }
    return sum;
}

static void choose(const char *lines) {
    free(options);
    options = strdup(lines);
    require(options, "No memory", lines);
    options_end = options + strlen(options);
    for (char *end = options; (end = strchr(end, '\n'));) *end++ = 0;
}

static const char *value_of(const char *key) {
    size_t length = strlen(key);
    for (const char *line = options; line < options_end; line += strlen(line) + 1) {
        if (strncmp(line, key, length) == 0 && line[length] == '=') return line + length + 1;
    }
    return NULL;
}

/* x64 cannot do without a log. */
static void ignore(int level, const char *format, ...) {
    (void)level, (void)format;
}

static bool environment(unsigned command, void *data) {
    const char **texts = data;
    switch (command) {
    case GET_VARIABLE:
        texts[1] = value_of(texts[0]);
        return true;
    case GET_LOG_INTERFACE:
        *(void (**)(int, const char *, ...))data = ignore;
        return true;
    case GET_SYSTEM_DIRECTORY:
        texts[0] = ".";
        return is_counted;
    case GET_SAVE_DIRECTORY:
        texts[0] = "saves";
        return !is_timed || is_counted;
    case SET_PIXEL_FORMAT:
        pixel_size = *(int *)data == XRGB8888 ? sizeof(uint32_t) : sizeof(uint16_t);
        return true;
    case GET_AUDIO_VIDEO_ENABLE:
        /* Floats are very slow under QEMU. */
        *(int *)data = is_timed || is_checked ? PICTURE_AND_SOUND : 0;
        return true;
    case SET_MESSAGE_EXT:
        require(!strstr(texts[0], "has hit a bug"), "The core says", texts[0]);
        return true;
    default:
        return command == SET_GEOMETRY || command == GET_INPUT_BITMASKS;
    }
}

static void show(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    require(width <= MAX_WIDTH && height <= MAX_HEIGHT, "Too large", "a picture");
    for (unsigned y = 0; (is_timed || is_checked) && y < height; y++) {
        /* The lab's times include a copy too. */
        memcpy(screen[y], (const uint8_t *)pixels + y * pitch, width * pixel_size);
        if (is_checked) pictures = checksum(pictures, screen[y], width * pixel_size);
    }
}

static size_t play(const int16_t *samples, size_t pairs) {
    (void)samples;
    return pairs;
}

static void poll_input(void) {
    chance = chance * 69069 + 1;
}

static int16_t input(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    if (is_timed || port != 0 || device != DEVICE_JOYPAD) return 0;
    int16_t buttons = chance >> 24 & JOYSTICK_BUTTONS;
    return id == ALL_BUTTONS ? buttons : buttons >> id & 1;
}

static void load_state(const char *path) {
    if (strcmp(path, "-") == 0) return;
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "Cannot read", path);
    size_t size = (size_t)ftell(file);
    void *state = malloc(size);
    rewind(file);
    require(state && fread(state, 1, size, file) == size && retro_unserialize(state, size), "Cannot load", path);
    free(state);
    fclose(file);
}

static void print_digest(const char *content, const char *first_state, int frames) {
    size_t size = retro_serialize_size();
    void *state = malloc(size);
    require(state, "No memory", content);
    uint32_t states = 0;
    chance = pictures = 0;
    load_state(first_state);
    for (int frame = 1; frame <= frames; frame++) {
        is_checked = frame % FRAMES_PER_CHECKSUM == 0;
        if (frame == frames) retro_reset();
        retro_run();
        if (!is_checked) continue;
        require(retro_serialize(state, size) && retro_unserialize(state, size), "No state", content);
        states = checksum(states, state, size);
    }
    free(state);
    uint32_t saves = checksum(0, retro_get_memory_data(MEMORY_SAVE_RAM), retro_get_memory_size(MEMORY_SAVE_RAM));
    printf("states %08x, pictures %08x, saves %08x: %s\n", states, pictures, saves, content);
    fflush(stdout);
}

static double processor_seconds(void) {
#ifdef __EMSCRIPTEN__
    return emscripten_run_script_int("process.cpuUsage().user") / 1e6;
#else
    return (double)clock() / CLOCKS_PER_SEC;
#endif
}

static void run(int frames) {
    while (frames-- > 0) retro_run();
}

/* The first pass gives WebAssembly's compiler its time. */
static void print_time(const char *first_state, int frames) {
    double start = 0;
    for (int pass = 0; pass < 2; pass++) {
        load_state(first_state);
        start = processor_seconds();
        run(frames);
    }
    printf("%f\n", processor_seconds() - start);
}

static void mark_runs(const char *states, int frames) {
    FILE *ram = fopen("ram", "ab");
    require(ram, "Cannot write", "ram");
    run(STARTING_FRAMES);
    for (int number = 0;; number++) {
        char state[FILENAME_MAX];
        snprintf(state, sizeof state, "%s/%d", states, number);
        if (access(state, F_OK) != 0) break;
        load_state(state);
        run(SETTLING_FRAMES);
        close(MARK);
        run(frames);
        close(MARK);
        fwrite(retro_get_memory_data(MEMORY_SYSTEM_RAM), 1, retro_get_memory_size(MEMORY_SYSTEM_RAM), ram);
    }
    fclose(ram);
}

static void *play_all(void *arguments) {
    char *const *scene = arguments;
    /* x64 reads its options as it starts. */
    if (*scene) choose(scene[2]);
    retro_set_environment(environment);
    retro_set_video_refresh(show);
    retro_set_audio_sample_batch(play);
    retro_set_input_poll(poll_input);
    retro_set_input_state(input);
    retro_init();
    for (; *scene; scene += 4) {
        choose(scene[2]);
        require(retro_load_game(&(struct game_info){.path = scene[0]}), "Cannot open", scene[0]);
        if (is_counted) {
            mark_runs(scene[1], atoi(scene[3]));
        } else if (is_timed) {
            print_time(scene[1], atoi(scene[3]));
        } else {
            print_digest(scene[0], scene[1], atoi(scene[3]));
        }
        retro_unload_game();
    }
    retro_deinit();
    return NULL;
}

int main(int count, char **arguments) {
    require(count % 4 == 3, "Usage", "driver CORE digest|time|count [CONTENT STATE OPTIONS FRAMES]...");
    is_counted = strcmp(arguments[2], "count") == 0;
    is_timed = is_counted || strcmp(arguments[2], "time") == 0;
#if defined __EMSCRIPTEN__
    /* The core is linked in, and the linker sets the stack's size. */
    play_all(arguments + 3);
#elif defined _WIN32
    HMODULE core = LoadLibraryA(arguments[1]);
    require(core, "Cannot load", arguments[1]);
#define FIND(result, name, parameters) retro_##name = (void *)GetProcAddress(core, "retro_" #name);
    EXPORTS(FIND)
    play_all(arguments + 3);
#else
    void *core = dlopen(arguments[1], RTLD_NOW);
    require(core, "Cannot load", dlerror());
#define FIND(result, name, parameters) retro_##name = dlsym(core, "retro_" #name);
    EXPORTS(FIND)
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool has_started = (is_counted || pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0) &&
                       pthread_create(&thread, &attributes, play_all, arguments + 3) == 0;
    require(has_started && pthread_join(thread, NULL) == 0, "No thread", arguments[1]);
#endif
    return EXIT_SUCCESS;
}
