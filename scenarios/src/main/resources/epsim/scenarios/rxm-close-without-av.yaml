# Binding the CQ fails for lack of memory, so the application closes the endpoint before it has bound an AV. Close asks
# that AV how many peers it has.
format: 1
title: Closing an endpoint that has no AV follows NULL
provider: rxm
version: 1.17.0
seeds: 500
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
faults:
  - allocation-fails
expect:
  - kind: null-dereference
    stack: [rxm_freeall_conns, rxm_ep_close]
    unless-fixed: rxm-close-without-av
