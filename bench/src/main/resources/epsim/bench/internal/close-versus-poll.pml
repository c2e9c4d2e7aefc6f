/* epsim.core.programs.CloseVersusPoll, step for step. Define POLLERS, POLLS and ENDPOINTS, and BUGGY for the twin that
   frees before it unlists. */

bool list_lock;
bool ep_lock[ENDPOINTS];
bool unlisted[ENDPOINTS];
bool freed[ENDPOINTS];

inline lock(mutex) { atomic { !mutex -> mutex = true } }
inline unlock(mutex) { mutex = false }

inline unlist(ep) { lock(list_lock); unlisted[ep] = true; unlock(list_lock) }
inline release(ep) { lock(ep_lock[ep]); freed[ep] = true; unlock(ep_lock[ep]) }

proctype poller() {
  byte poll, ep;
  for (poll : 1 .. POLLS) {
    lock(list_lock);
    for (ep : 0 .. ENDPOINTS - 1) {
      if
      :: !unlisted[ep] -> lock(ep_lock[ep]); assert(!freed[ep]); unlock(ep_lock[ep])
      :: else -> skip
      fi
    }
    unlock(list_lock)
  }
}

proctype closer(byte ep) {
#ifdef BUGGY
  release(ep); unlist(ep)
#else
  unlist(ep); release(ep)
#endif
}

init {
  byte i;
  atomic {
    for (i : 1 .. POLLERS) { run poller() }
    for (i : 0 .. ENDPOINTS - 1) { run closer(i) }
  }
}
