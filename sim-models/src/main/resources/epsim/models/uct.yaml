format: 1
repository: openucx/ucx
latest: 1.22.0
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
    releases: []
    ours: true
