format: 1
repository: openucx/ucx
latest: 1.22.0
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
    releases: [1.15.0]
