# A thread that reads the CQ ends the connection during the close, after that has taken the endpoint's events away.
format: 1
provider: tcp
version: 1.15.0
without-fixes: tcp-close-halts-progress
seeds: 5000
peers:
  remote:
    steps:
      - send: owner.ep
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - eq: eq
threads:
  owner:
    - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}
    - connect: {endpoint: ep, to: remote}
    - close: ep
  poller:
    - poll: {cq: cq, eq: eq, until: owner}
expect:
  - {kind: use-after-free, stack: [ofi_eq_read], unless-fixed: tcp-close-halts-progress}
