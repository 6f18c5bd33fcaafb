/* A plugin for QEMU that counts a program's instructions. At each of its marks, it prints those since the last. */

#include <inttypes.h>
#include <stdio.h>

#include "mark.h"

/* Debian has no header for the plugins' interface. */
typedef uint64_t plugin;
struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin, void (*)(plugin, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int registers_used, void *);
/* The call's other seven arguments follow. */
void qemu_plugin_register_vcpu_syscall_cb(plugin, void (*)(plugin, unsigned, int64_t number, uint64_t first));

/* The oldest that this QEMU takes. */
int qemu_plugin_version = QEMU_MAJOR < 9 ? 1 : 2;

static uint64_t count;

static void on_run(unsigned processor, void *length) {
    count += (uintptr_t)length;
}

static void on_translation(plugin self, struct block *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void on_system_call(plugin self, unsigned processor, int64_t number, uint64_t first) {
    if (first != MARK) return;
    fprintf(stderr, "instructions: %" PRIu64 "\n", count);
    count = 0;
}

int qemu_plugin_install(plugin self, const void *machine, int argument_count, char **arguments) {
    qemu_plugin_register_vcpu_tb_trans_cb(self, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(self, on_system_call);
    return 0;
}
