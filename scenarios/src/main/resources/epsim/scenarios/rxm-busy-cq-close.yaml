# rxm_cq_close frees the CQ even when it returns -FI_EBUSY. The endpoint that is still bound follows its pointer to it
# when it closes: in ofi_endpoint_close, and from 2.0 first in util_srx_close. Seen on 1.17.0 and 2.6.0.
format: 1
title: A CQ close that is refused frees the CQ all the same
provider: rxm
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: {object: cq, result: EBUSY}
  - maybe: {poll: cq}
  - close: ep
  - close: cq
expect:
  - kind: use-after-free
    stack: [rxm_ep_close]
    unless-fixed: busy-close-changes-nothing
  - kind: use-after-free
    stack: [ofi_cq_progress, ofi_cq_readfrom]
    unless-fixed: busy-close-changes-nothing
