# One thread removes an address while another learns a stranger's.
format: 1
provider: efa
peers:
  known: {steps: []}
  stranger:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: known}
  - poll: {cq: cq}
threads:
  remover:
    - sleep: 1s
    - remove-address: {av: ep, peer: known}
  poller:
    - sleep: 1s
    - poll: {cq: cq}
