# An address is removed while a message from it waits for a receive.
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
  - insert-address: {av: ep, peer: remote}
  - poll: {cq: cq}
threads:
  owner:
    - repeat: {times: 2, steps: [{sleep: 1s}, {poll: {cq: cq}}]}
    - remove-address: {av: ep, peer: remote}
