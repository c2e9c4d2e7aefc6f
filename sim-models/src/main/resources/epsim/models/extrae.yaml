format: 1
repository: bsc-performance-tools/extrae
latest: 5.1.2
latest-date: 2026-08-05
source-date: 2026-08-05
older-releases: [
  2.1.0, 2.2.0, 2.3.0, 2.4.0, 2.5.0, 3.0.0, 3.1.0, 3.2.0, 3.3.0, 3.4.0, 3.4.1, 3.4.2, 3.4.3, 3.5.0,
  3.5.1, 3.5.2, 3.5.3, 3.5.4, 3.6.0, 3.6.1, 3.7.0, 3.7.1, 3.8.0, 3.8.1, 3.8.2]
main: 2292a142
components: [malloc]
releases:
  - {version: 3.8.3, covered: false}
  - {version: 4.0.0}
  - {version: 4.0.1}
  - {version: 4.0.2}
  - {version: 4.0.3}
  - {version: 4.0.4}
  - {version: 4.0.5}
  - {version: 4.0.6}
  - {version: 4.1.0}
  - {version: 4.1.1}
  - {version: 4.1.2}
  - {version: 4.1.3}
  - {version: 4.1.4}
  - {version: 4.1.5}
  - {version: 4.1.6}
  - {version: 4.1.7}
  - {version: 4.2.0}
  - {version: 4.2.1}
  - {version: 4.2.2}
  - {version: 4.2.3}
  - {version: 4.2.4}
  - {version: 4.2.5}
  - {version: 4.2.6}
  - {version: 4.2.7}
  - {version: 4.2.8}
  - {version: 4.2.9}
  - {version: 4.2.10}
  - {version: 4.2.11}
  - {version: 4.2.12}
  - {version: 4.2.13}
  - {version: 4.2.14}
  - {version: 4.2.15}
  - {version: 4.3.0}
  - {version: 4.3.1}
  - {version: 4.3.2}
  - {version: 4.3.3}
  - {version: 5.0.0}
  - {version: 5.0.1}
  - {version: 5.0.2}
  - {version: 5.0.3}
  - {version: 5.0.4}
  - {version: 5.0.5}
  - {version: 5.0.6}
  - {version: 5.1.0}
  - {version: 5.1.1}
  - {version: 5.1.2}
revisions:
  - {commit: f5f80f63, like: 4.0.0}
  - {commit: 2292a142, like: 5.1.2}
fixes:
  - id: lookup-inside-instrumentation
    commit: 23c79764
    summary: free looks at the thread-local list only inside instrumentation, where a nested free goes straight through
    avoid: Do not let the runtime reopen a preloaded Extrae before its constructors have run.
    releases: [4.0.1]
  - id: thread-local-guards
    commit: 4dc7351d
    summary: free begins with thread-local guards against recursion
    releases: [4.0.5]
    kind: change
  - id: balanced-guards
    commit: 392c0dc2
    summary: A free that the guard turns away no longer stays counted as in progress
    avoid: There is no way round it, other than a build with the fix.
    releases: [4.1.0]
    needs: [thread-local-guards]
  - id: initial-exec-guards
    summary: The guards of free use the initial-exec model of thread-local storage, so reading them does not call the loader
    avoid: Do not let the runtime reopen a preloaded Extrae before its constructors have run, or use a glibc later than 2.31.
    releases: []
    needs: [thread-local-guards]
    ours: true
