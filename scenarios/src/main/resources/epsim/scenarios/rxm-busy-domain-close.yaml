# rxm_domain_close destroys a pool and closes the tcp domain before it looks whether its own domain is in use. The
# close is refused, and the second close does both again. Seen on 1.17.0 and 2.6.0.
format: 1
title: A domain close that is refused has already destroyed half of the domain
provider: rxm
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - close: {object: dom, result: EBUSY}
  - close: cq
  - close: dom
expect:
  - kind: use-after-free
    stack: [ofi_bufpool_destroy, rxm_domain_close]
    unless-fixed: busy-close-changes-nothing
