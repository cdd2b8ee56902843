/* Fork and join on system threads, which never touch the interpreter. No thread outlives a call. */
#ifndef ABUT_THREADS_H
#define ABUT_THREADS_H

#define MAX_THREADS 64

typedef void (*PartTask)(void *context, int part, int parts);

typedef struct {
    PartTask task;
    void *context;
    int part, parts;
} PartCall;

static inline void call_part(const PartCall *call) { call->task(call->context, call->part, call->parts); }

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <process.h>
#include <windows.h>
/* It defines these as nothing, and the kernel has fields of those names. */
#undef near
#undef far
typedef HANDLE PartThread;
static inline unsigned __stdcall part_main(void *call) {
    call_part((PartCall *)call);
    return 0;
}
static inline int start_part(PartThread *thread, PartCall *call) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, part_main, call, 0, NULL);
    return *thread != NULL;
}
static inline void join_part(PartThread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}
#else
#include <pthread.h>
#define PART_STACK_BYTES (2 << 20) /* musl's default is little more than one query of two masks takes */
typedef pthread_t PartThread;
static inline void *part_main(void *call) {
    call_part((PartCall *)call);
    return NULL;
}
static inline int start_part(PartThread *thread, PartCall *call) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return 0;
    int started = pthread_attr_setstacksize(&attributes, PART_STACK_BYTES) == 0 &&
                  pthread_create(thread, &attributes, part_main, call) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
static inline void join_part(PartThread thread) { pthread_join(thread, NULL); }
#endif

/* Runs parts 0 to parts - 1 (at most MAX_THREADS) at once. A part whose thread cannot start runs on the caller's. */
static inline void run_parts(PartTask task, void *context, int parts) {
    PartCall calls[MAX_THREADS];
    PartThread threads[MAX_THREADS];
    int started[MAX_THREADS];
    for (int part = 1; part < parts; part++) {
        PartCall call = {task, context, part, parts};
        calls[part] = call;
        started[part] = start_part(&threads[part], &calls[part]);
    }
    task(context, 0, parts);
    for (int part = 1; part < parts; part++) {
        if (started[part]) join_part(threads[part]);
        else call_part(&calls[part]);
    }
}

#endif
