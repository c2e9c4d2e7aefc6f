# An address is removed while another thread posts the receive that a message from it waits for.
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
threads:
  receiver:
    - repeat: {times: 3, steps: [{sleep: 1s}, {poll: {cq: cq}}]}
    - signal: waiting
    - receive: {endpoint: ep}
  remover:
    - wait: waiting
    - remove-address: {av: ep, peer: remote}
