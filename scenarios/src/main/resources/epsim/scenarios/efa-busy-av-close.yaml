# fi_close of an AV that an endpoint is bound to must return -FI_EBUSY. The provider only logs that,
# and frees the AV, which the endpoint goes on using.
format: 1
title: An AV is closed before its endpoint
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - close: {object: av, result: EBUSY}
expect:
  - kind: contract
    message: fi_close(av)
    unless-fixed: busy-close-changes-nothing
