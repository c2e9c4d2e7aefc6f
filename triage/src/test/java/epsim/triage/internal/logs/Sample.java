package epsim.triage.internal.logs;

import com.google.common.collect.ImmutableList;
import epsim.triage.internal.logs.Symptom.Family;
import java.util.List;
import java.util.Optional;

/** A log of an imaginary program in each format, and what it holds. */
enum Sample {
    ASAN(
            Family.CRASH,
            """
            ==812==ERROR: AddressSanitizer: heap-use-after-free on address 0x603000000018 at pc 0x55d1 bp 0x7ffc sp 0x7ff0
            READ of size 8 at 0x603000000018 thread T1
                #0 0x55d1c0de1234 in ring_pop_oldest_entry.isra.0 /home/build/relay/src/ring.c:41:9
                #1 0x55d1c0de2345 in relay::Pump<int, std::allocator<int> >::drain(unsigned long, char const*) const /home/build/relay/src/pump.h:88
                #2 0x7f00c0de3456  (/usr/lib/x86_64-linux-gnu/libc.so.6+0x891f4) (BuildId: 0123456789abcdef)

            0x603000000018 is located 8 bytes inside of 32-byte region [0x603000000010,0x603000000030)
            freed by thread T0 here:
                #0 0x7f00c0de4567 in operator delete(void*, unsigned long) ../../src/libsanitizer/asan/asan_new_delete.cpp:164
                #1 0x55d1c0de5678 in ring_destroy (/opt/relay/bin/relay+0x15678)

            previously allocated by thread T0 here:
                #0 0x7f00c0de6789 in __interceptor_malloc ../../src/libsanitizer/asan/asan_malloc_linux.cpp:69
                #1 0x55d1c0de789a in ring_create src/ring.c:12

            Thread T1 created by T0 here:
                #0 0x7f00c0de89ab in pthread_create ../../src/libsanitizer/asan/asan_interceptors.cpp:207
                #1 0x55d1c0de9abc in main src/main.c:30

            SUMMARY: AddressSanitizer: heap-use-after-free src/ring.c:41 in ring_pop_oldest_entry
            """,
            "failure: ring_pop_oldest_entry relay::Pump::drain ??",
            "freed: operator delete ring_destroy",
            "allocated: __interceptor_malloc ring_create",
            "created: pthread_create main"),
    ASAN_MACOS(Family.CRASH, """
            ==77==ERROR: AddressSanitizer: attempting double-free on 0x000104a00730 in thread T0:
                #0 0x102e5b260 in wrap_free+0x98 (libclang_rt.asan_osx_dynamic.dylib:arm64e+0x53260)
                #1 0x1026f7e10 in ring_destroy ring.c:19
                #2 0x18a2e60dc in start+0x934 (dyld:arm64e+0x60dc)
            """, "failure: wrap_free ring_destroy start"),
    LSAN(Family.LEAK, """
            ==9==ERROR: LeakSanitizer: detected memory leaks

            Direct leak of 24 byte(s) in 1 object(s) allocated from:
                #0 0x7f00c0de6789 in malloc (/lib/libasan.so.8+0xb89cf)
                #1 0x55d1c0de789a in note_failure src/errors.c:7

            Indirect leak of 8 byte(s) in 1 object(s) allocated from:
                #0 0x7f00c0de678a in calloc (/lib/libasan.so.8+0xb83b7)
                #1 0x55d1c0de789b in copy_reason src/errors.c:3
            """, "failure: malloc note_failure", "failure: calloc copy_reason"),
    TSAN(
            Family.RACE,
            """
            WARNING: ThreadSanitizer: data race (pid=51)
              Write of size 4 at 0x7b0400000000 by thread T2 (mutexes: write M9):
                #0 ring_push /home/build/relay/src/ring.c:25 (relay+0x12a4)
                #1 <null> <null> (libtsan.so.2+0x3b1)

              Previous read of size 4 at 0x7b0400000000 by main thread:
                #0 ring_size <null> (relay+0x1311)
                #1 main src/main.c:44:3 (relay+0x1410)

              Location is heap block of size 16 at 0x7b0400000000 allocated by main thread:
                #0 malloc <null> (libtsan.so.2+0x3f1)
                #1 ring_create src/ring.c:12 (relay+0x1200)

              Mutex M9 (0x7b0400000040) created at:
                #0 pthread_mutex_init <null> (libtsan.so.2+0x4f1)
                #1 ring_create src/ring.c:13 (relay+0x1210)
            """,
            "failure: ring_push ??",
            "related: ring_size main",
            "allocated: malloc ring_create",
            "created: pthread_mutex_init ring_create"),
    TSAN_LOCKS(Family.STUCK, """
            WARNING: ThreadSanitizer: lock-order-inversion (potential deadlock) (pid=52)
              Mutex M1 acquired here while holding mutex M0 in thread T1:
                #0 pthread_mutex_lock <null> (libtsan.so.2+0x5f1)
                #1 pump_start src/pump.c:9 (relay+0x1500)

              Mutex M0 acquired here while holding mutex M1 in main thread:
                #0 pthread_mutex_lock <null> (libtsan.so.2+0x5f1)
                #3 pump_stop src/pump.c:19 (relay+0x1600)
            """, "failure: pthread_mutex_lock pump_start", "related: pthread_mutex_lock pump_stop"),
    VALGRIND(
            Family.CRASH,
            """
            ==4242== Invalid write of size 8
            ==4242==    at 0x10918B: unlink_node_from_the_waiting_list (list.h:14)
            ==4242==    by 0x10918B: ring_pop (ring.c:41)
            ==4242==    by 0x4A5B1C4: ??? (in /usr/lib/librelay.so.1.2)
            ==4242==    by 0x4A5B249: (below main) (libc_start_call_main.h:58)
            ==4242==  Address 0x4a4b048 is 8 bytes inside a block of size 1,024 free'd
            ==4242==    at 0x484317B: free (in /usr/libexec/valgrind/vgpreload_memcheck-amd64-linux.so)
            ==4242==    by 0x1091C2: relay::Ring::~Ring() (ring.cc:19)
            ==4242==  Block was alloc'd at
            ==4242==    at 0x48407B4: malloc (vg_replace_malloc.c:381)
            ==4242==    by 0x109156: ring_create (ring.c:12)
            """,
            "failure: unlink_node_from_the_waiting_list ring_pop ?? __libc_start_main",
            "freed: free relay::Ring::~Ring",
            "allocated: malloc ring_create"),
    GDB(
            Family.CRASH,
            """
            Program received signal SIGSEGV, Segmentation fault.
            0x0000555555555151 in on_fault (signo=11) at fault.c:8
            8	    for (i=0; i < n; i++) dump (i);
            (gdb) bt
            #0  0x0000555555555151 in on_fault (signo=11) at fault.c:8
            #1  <signal handler called>
            #2  0x00007ffff7fb1234 in ring_pop_oldest_entry.part.0 (ring=0x0, why=0x555555556004 "a) ring_push [x] (") at src/ring.c:41
            #3  pump_once (pump=<optimized out>, budget=budget@entry=16,
                name=0x555555556020 "Caught signal 11")
                at src/pump.c:77
            #4  0x00007ffff7fb2345 in ?? () from /usr/lib/librelay.so.1
            #5  0x0000555555555199 in (anonymous namespace)::Worker::run()::{lambda(int)#2}::operator()(int) const () from /opt/relay/libwork.so
            #6  0x00005555555551aa in main () at src/main.c:30
            """,
            "failure: on_fault <signal handler called> ring_pop_oldest_entry pump_once ?? Worker::run::{lambda}::operator() main"),
    GDB_CORE_FULL(Family.CRASH, """
            Program terminated with signal SIGBUS, Bus error.
            #0  ring_pop (ring=0x10) at ring.c:41
            41	    return ring->head;
            (gdb) bt full
            #0  ring_pop (ring=0x10) at ring.c:41
                    entry = 0x0
                    text = "#1 0x00001234 in fake ()"
            #1  0x0000555555555199 in pump_once.cold () at pump.c:77
                    counts = {1, 2, 0 <repeats 14 times>}
            #2  0x00005555555551aa in main () at main.c:30
            No locals.
            """, "failure: ring_pop pump_once main"),
    GDB_THREADS(null, """
            Thread 2 (Thread 0x7ffff7a006c0 (LWP 71) "relay"):
            #0  0x00007ffff7ed0e26 in epoll_wait () from /lib/libc.so.6
            #1  0x0000555555555300 in pump_wait (pump=0x5555555592a0) at pump.c:60

            Thread 1 (Thread 0x7ffff7dc5740 (LWP 70) "relay"):
            #0  0x00007ffff7e4d0eb in pthread_spin_lock@@GLIBC_2.34 () from /lib/libc.so.6
            #1  0x0000555555555400 in pump_stop.constprop.0 () at pump.c:19
            """, "failure: epoll_wait pump_wait", "failure: pthread_spin_lock pump_stop"),
    LLDB(Family.CRASH, """
            * thread #3, name = 'relay', stop reason = signal SIGSEGV: invalid address
              * frame #0: 0x0000000100003f10 librelay-transport.so`ring_pop_oldest_entry + 24
                frame #1: 0x0000000100003f50 relay`Pump::run() [inlined] pump_once(budget=4) at pump.h:12:7
                frame #2: 0x0000000100003f70 relay`___lldb_unnamed_symbol42 + 8
                frame #3: 0x0000000100003f90 libc.so.6`__clone3 at clone3.S:78
            """, "failure: ring_pop_oldest_entry pump_once Pump::run ?? __clone3"),
    UCX(Family.CRASH, """
            [node7:311  :0:311] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x10)

            /home/build/relay/src/ring.c: [ ring_pop() ]
                  ...
                   40     lock_ring (ring);
            ==>    41     return ring->head;

            ==== backtrace (tid:    311) ====
             0 0x000000000001a2b3 ring_pop_oldest_entry()  /home/build/relay/src/ring.c:41
             1 0x000000000001b3c4 relay::Pump::drain()  ???:0
             2 0x0000000000001234 main()  /home/build/relay/src/main.c:30
            =================================
            """, "failure: ring_pop_oldest_entry relay::Pump::drain main"),
    UCX_NO_DEBUG_DATA(Family.CRASH, """
            [node7:312:0:312]      ring.c:40   Assertion `ring != NULL' failed
            ==== backtrace ====
                0  /opt/software/communication/ucx/lib/libucs.so.0(ucs_handle_error+0x2e4) [0x7f10c0de0e44]
                1  /opt/software/communication/ucx/lib/libucs.so.0(+0x2a03f) [0x7f10c0de103f]
                2  ./relay(ring_pop+0x1c) [0x401234]
                3  ./relay() [0x401300]
            ===================
            """, "failure: ucs_handle_error ?? ring_pop ??"),
    OPEN_MPI(Family.CRASH, """
            [node3:0917] *** Process received signal ***
            [node3:0917] Signal: Segmentation fault (11)
            [node3:0917] [ 0] /lib64/libpthread.so.0(+0x12cf0)[0x7f20c0de2cf0]
            [node3:0917] [ 1] /opt/software/communication/relay/lib/librelay.so.1(ring_pop_oldest_entry+0x1c)[0x7f20c0de3000]
            [node3:0917] [ 2] ./relay(_ZN5relay4Pump5drainEmPKc+0x31)[0x401234]
            [node3:0917] [ 3] relay[0x401300]
            [node3:0917] *** End of error message ***
            """, "failure: ?? ring_pop_oldest_entry relay::Pump::drain ??"),
    GLIBC(Family.CRASH, """
            *** Error in `./relay': double free or corruption (!prev): 0x0000000001c3e010 ***
            ======= Backtrace: =========
            /lib64/libc.so.6(+0x81329)[0x7f30c0de1329]
            /opt/software/communication/relay/lib/librelay.so.1(ring_destroy_with_entries+0x2a)[0x7f30c0de4000]
            ./relay[0x400612]
            /lib64/libc.so.6(__libc_start_main+0xf5)[0x7f30c0de2555]
            ======= Memory map: ========
            00400000-00401000 r-xp 00000000 fd:00 1234 /opt/relay/bin/relay
            """, "failure: ?? ring_destroy_with_entries ?? __libc_start_main");

    private final Family family;
    private final String text;
    private final ImmutableList<String> stacks;

    Sample(Family family, String text, String... stacks) {
        this.family = family;
        this.text = text;
        this.stacks = ImmutableList.copyOf(stacks);
    }

    Optional<Family> family() {
        return Optional.ofNullable(family);
    }

    String text() {
        return text;
    }

    List<String> stacks() {
        return stacks;
    }
}
