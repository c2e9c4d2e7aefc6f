format: 1
repository: example/toy
latest: 1.1.0
releases:
  - {version: 1.0.0}
  - {version: 1.1.0}
fixes:
  - id: close-takes-lock
    commit: abc1234
    summary: Close leaves the queue's list under its lock
    releases: [1.1.0]
