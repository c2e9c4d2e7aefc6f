# From 2.6.0 the close of a counter ignores that an endpoint is still bound to it, and frees it.
format: 1
title: A counter that is in use is freed by its close
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent}
  - close: {object: sent, result: EBUSY}
expect:
  - kind: contract
    message: rule C5
    unless-fixed: busy-close-changes-nothing
