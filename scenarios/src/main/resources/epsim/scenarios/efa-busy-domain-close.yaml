# fi_close of a domain that still has objects must return -FI_EBUSY. Since 3f8b6150a the provider
# only logs that, and frees the domain.
format: 1
title: A domain is closed before its CQ
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - close: {object: dom, result: EBUSY}
expect:
  - kind: contract
    message: fi_close(dom)
    unless-fixed: busy-close-changes-nothing
