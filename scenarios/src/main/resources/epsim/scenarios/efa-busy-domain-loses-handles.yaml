# Closing a domain destroys its address handles and forgets its protection domain, and only then finds that it is
# still in use. The close is refused as it should be, but the endpoint's close then releases a handle that is gone,
# and a new memory region follows the null protection domain. From 2.6.0 the close is not even refused.
format: 1
title: A refused close of a domain has destroyed its address handles
status: confirmed
provider: efa
version: 2.5.1
seeds: 20
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: {object: dom, result: EBUSY}
  - maybe:
      - buffer: {name: memory, size: 4KiB}
      - mr: {name: mr, domain: dom, buffer: memory}
  - close: ep
expect:
  - kind: use-after-free
    stack: [efa_ah_release, efa_rdm_ep_close]
    unless-fixed: busy-close-changes-nothing
  - kind: null-dereference
    stack: [efa_mr_reg_ibv_mr]
    unless-fixed: busy-close-changes-nothing
