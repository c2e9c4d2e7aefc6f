# Inserting the address of a peer that has already sent something moves it out of the implicit AV, and tells the
# receive context of each endpoint that is bound to the AV. An endpoint has no such context before it is enabled,
# and none from the middle of its close. Nothing checks for that. The implicit AV came with 2.3.0.
format: 1
title: A sender's address is inserted while an endpoint on the AV is not yet enabled
status: confirmed
provider: efa
version: latest
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - endpoint: {name: late, domain: dom, cq: cq, av: av, enable: false}
threads:
  owner:
    - receive: {name: hello, endpoint: ep}
    - wait: hello
    - insert-address: {av: av, peer: remote}
expect:
  - kind: null-dereference
    stack: [efa_conn_implicit_to_explicit, fi_av_insert]
    unless-fixed: insert-skips-missing-srx
