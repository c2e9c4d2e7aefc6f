# A stranger's address is inserted while another thread handles its message.
format: 1
provider: efa
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - poll: {cq: cq}
threads:
  inserter:
    - sleep: 1s
    - insert-address: {av: ep, peer: remote}
  poller:
    - sleep: 1s
    - poll: {cq: cq}
