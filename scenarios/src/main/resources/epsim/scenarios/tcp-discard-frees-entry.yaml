# A peek with FI_DISCARD leaves its entry to the discard, even when there is nothing to discard. The bug was in
# prov/net, which became tcp in 1.18.0.
format: 1
title: A discard that finds no message leaks its entry
provider: tcp
version: 1.18.0
without-fixes: [tcp-discard-frees-entry]
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - peek: {name: unwanted, endpoint: ep, tag: 7, then: discard}
  - wait: unwanted
expect:
  - kind: leak
    stack: [xnet_alloc_xfer, xnet_srx_trecvmsg]
    unless-fixed: tcp-discard-frees-entry
