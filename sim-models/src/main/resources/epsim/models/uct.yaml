format: 1
repository: openucx/ucx
latest: 1.22.0
latest-date: 2026-08-03
source-date: 2026-08-21
older-releases: [
  1.2.0, 1.2.1, 1.2.2, 1.3.0, 1.3.1, 1.4.0, 1.5.0, 1.5.1, 1.5.2, 1.6.0, 1.6.1, 1.7.0, 1.8.0, 1.8.1,
  1.9.0, 1.10.0]
main: 9466d104a317
components: [uct, uct_ib]
releases:
  - {version: 1.10.1, covered: false}
  - {version: 1.11.0}
  - {version: 1.11.1}
  - {version: 1.11.2}
  - {version: 1.12.0}
  - {version: 1.12.1}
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
  - {commit: ff33f4304b, like: 1.11.0}
  - {commit: 9466d104a317, like: 1.22.0}
fixes:
  - id: wait-for-append
    summary: The test waits for the completion of its APPEND before it sends
    avoid: Send only after the tag's APPEND has completed.
    releases: []
    ours: true
