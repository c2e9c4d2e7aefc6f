# Removing an address releases the op of a handshake in flight, whose completion is counted on the send that has taken
# its slot. When a packet of the send is refused, the send seems to have no other, and is released too early in turn.
format: 1
provider: efa
peers:
  other: {steps: []}
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom, resource-management: false}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
threads:
  owner:
    - receive: {name: first, endpoint: ep}
    - wait: first
    - remove-address: {av: ep, peer: remote}
    - send: {name: refused, endpoint: ep, to: other, size: 192KiB}
    - sleep: 1s                       # the CTS arrives
    - receiver-not-ready
    - wait: refused
    - send: {name: next, endpoint: ep, to: other, size: 64KiB}
    - wait: next
    - sleep: 1s
    - poll: {cq: cq}
