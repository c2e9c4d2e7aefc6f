format: 1
repository: openucx/ucx
latest: 1.22.0
latest-date: 2026-08-03
source-date: 2026-08-21
older-releases: [
  1.2.0, 1.2.1, 1.2.2, 1.3.0, 1.3.1, 1.4.0, 1.5.0, 1.5.1, 1.5.2, 1.6.0, 1.6.1, 1.7.0, 1.8.0, 1.8.1,
  1.9.0, 1.10.0, 1.10.1, 1.11.0, 1.11.1, 1.11.2, 1.12.0]
main: 9466d104a317
components: [ucs]
releases:
  - {version: 1.12.1, covered: false}
  - {version: 1.13.0}
  - {version: 1.13.1}
  - {version: 1.14.0}
  - {version: 1.14.1}
  - {version: 1.15.0}
  - {version: 1.16.0}
  - {version: 1.17.0}
  - {version: 1.18.0}
  - {version: 1.18.1}
  - {version: 1.19.0}
  - {version: 1.19.1}
  - {version: 1.20.0}
  - {version: 1.20.1}
  - {version: 1.21.0}
  - {version: 1.22.0}
revisions:
  - {commit: 9466d104a317, like: 1.22.0}
fixes:
  - id: backtrace-status
    commit: 471938f072
    also: [f73bab546f]
    summary: The handler prints no backtrace if it could not map the object that holds it
    avoid: There is no way round it when memory is short. Look for the first fault in the core file.
    releases: [1.15.0]
