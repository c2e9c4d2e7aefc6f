# The lock of the global list of domains was at first taken only by open. Two threads that close a domain each unlink
# neighbours at the same time.
format: 1
title: Two threads close a domain each at the same time
provider: efa
version: 2.1.0
seeds: 1000
with-fixes: [2186aad5b]
setup:
  - domain: {name: first}
  - domain: {name: second}
threads:
  one:
    - close: first
  other:
    - close: second
expect:
  - kind: use-after-free
    stack: [efa_domain_close]
    unless-fixed: 2015b6c6c
