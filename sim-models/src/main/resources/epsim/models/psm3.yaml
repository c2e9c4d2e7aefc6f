format: 1
repository: ofiwg/libfabric
latest: 2.6.0
main: af8ddbe92
unmodelled-fixes: 1
releases:
  - {version: 1.21.1, covered: false}
  - {version: 1.22.0}
  - {version: 2.0.0}
  - {version: 2.1.0}
  - {version: 2.2.0}
  - {version: 2.3.0}
  - {version: 2.3.1}
  - {version: 2.4.0}
  - {version: 2.5.0}
  - {version: 2.5.1}
  - {version: 2.6.0}
revisions:
  - {commit: 4eef7b965, like: 1.22.0}
  - {commit: af8ddbe92, like: 2.6.0}
fixes:
  - id: nids-at-last-close
    commit: b52c1c771
    summary: The table of local NICs gets a lock, and only the last endpoint's close frees it
    releases: [2.3.0]
  - id: contexts-in-bounds
    summary: The test gives message n the context in slot n - 1, so that it stays inside its array
    releases: []
    ours: true
