# An idle address is removed while another thread looks up the peer of another.
format: 1
provider: efa
peers: [idle, busy]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: first, endpoint: ep, to: idle}
  - send: {name: second, endpoint: ep, to: busy}
  - wait: first
  - wait: second
  - repeat: {times: 2, steps: [{sleep: 1s}, {poll: {cq: cq}}]}
threads:
  remover:
    - remove-address: {av: ep, peer: idle}
  sender:
    - send: {endpoint: ep, to: busy}
