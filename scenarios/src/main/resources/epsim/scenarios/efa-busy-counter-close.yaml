# Since 9672b8f61 close ignores the refusal of ofi_cntr_cleanup, and frees a counter that an endpoint still uses.
format: 1
title: Closing a counter that is bound to an endpoint succeeds
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: done}
  - close: {object: done, result: any}
expect:
  - kind: contract
    message: rule C5
    unless-fixed: busy-close-changes-nothing
