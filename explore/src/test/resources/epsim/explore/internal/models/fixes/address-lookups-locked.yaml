# With FI_SOURCE and a counter, a read looks up the sender of each message without the AV's lock, while
# another thread removes that address. The receive named no address, so the removal is allowed.
format: 1
title: A read looks up a message's sender while its address is removed
provider: efa-direct
version: latest
memory: asan
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom, source-addresses: true}
  - cq: {name: cq, domain: dom}
  - counter: {name: received, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: received}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep}
  - sleep: 1s
threads:
  remover:
    - remove-address: {av: ep, peer: remote}
  poller:
    - poll: {cq: cq}
expect:
  - kind: data-race
    unless-fixed: address-lookups-locked
