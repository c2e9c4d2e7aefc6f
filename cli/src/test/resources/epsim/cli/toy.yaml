format: 1
repository: example/toy
latest: 1.3.0
main: 1.3.0
unmodelled-fixes: 7
releases:
  - {version: 0.9.0, covered: false}
  - {version: 1.0.0}
  - {version: 1.1.0}
  - {version: 1.1.1}
  - {version: 1.2.0}
  - {version: 1.3.0}
revisions: []
fixes:
  - id: flag-first
    commit: aaaaaaa11
    summary: Close marks the connection closed before it frees it, which only narrows the window
    releases: [1.1.0]
  - id: free-tx
    commit: bbbbbbb22
    summary: The send buffer is freed
    releases: [1.1.0]
  - id: lock-close
    commit: ccccccc33
    summary: Close takes the poll lock
    avoid: Stop polling before you close.
    releases: [1.1.1, 1.2.0]
  - id: free-rx
    commit: ddddddd44
    summary: The receive buffer is freed
    releases: [1.2.0]
  - id: eager-free
    commit: eeeeeee55
    summary: A reset frees its request at once
    releases: [1.2.0]
    kind: change
