format: 1
repository: example/sample
latest: 2.10.0
main: fedcba987
releases:
  - {version: 1.0.0, covered: false}
  - {version: 2.1.0, generation: old}
  - {version: 2.1.1, generation: old}
  - {version: 2.2.0, generation: old}
  - {version: 2.10.0, generation: new}
revisions:
  - {commit: fedcba987, like: 2.10.0, with: [unreleased]}
fixes:
  - {id: old-only, commit: 012345678, summary: One, releases: [2.1.0], generation: old}
  - {id: backported, commit: 12e345678, also: [bbbbbbbbb], summary: Two, releases: [2.1.1, 2.10.0]}
  - {id: unreleased, commit: ccccccccc, summary: Three, releases: [], needs: [backported]}
  - {id: our-own, ours: true, summary: Four}
