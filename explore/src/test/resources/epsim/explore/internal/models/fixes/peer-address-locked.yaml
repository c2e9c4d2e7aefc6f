# A stranger's address is inserted while another thread handles its message.
format: 1
provider: tcp
seeds: 500
peers:
  remote:
    steps:
      - send: {to: ep, tag: 1}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, tag: 1}
threads:
  inserter:
    - insert-address: {av: ep, peer: remote}
  poller:
    - poll: {cq: cq, until: ep}
expect:
  - {kind: data-race, unless-fixed: peer-address-locked}
