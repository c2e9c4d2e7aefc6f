# Each domain is on a global list. Two threads that open a domain each link theirs without a lock, so one may be lost.
# Closing it then writes to its neighbour, which has been freed.
format: 1
title: Two threads open a domain each at the same time
provider: efa
version: 2.1.0
seeds: 1000
threads:
  opener:
    copies: 2
    steps:
      - domain: {name: dom}
expect:
  - kind: use-after-free
    stack: [efa_domain_close]
    unless-fixed: 2186aad5b
