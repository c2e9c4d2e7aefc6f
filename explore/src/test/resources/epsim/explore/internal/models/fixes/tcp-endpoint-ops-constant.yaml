# Each new endpoint stores the same function pointer in a static table. ThreadSanitizer reports it, and it does no
# harm.
format: 1
title: Two threads that open MSG endpoints race on a static table
provider: tcp
version: 2.0.0
seeds: 20
threads:
  opener:
    copies: 2
    steps:
      - domain: dom
      - cq: {name: cq, domain: dom}
      - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
expect:
  - kind: data-race
    stack: [xnet_endpoint]
    unless-fixed: tcp-endpoint-ops-constant
