# Registering takes the progress lock, but a region's close takes only the util code's lock, which does nothing in
# xnet.
format: 1
title: Closing a region changes the domain's map of keys with no lock
provider: tcp
version: 1.18.0
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - buffer: {name: memory, size: 64}
threads:
  user:
    copies: 2
    steps:
      - mr: {name: region, domain: dom, buffer: memory}
      - close: region
expect:
  - kind: leak
    stack: [ofi_mr_map_insert, fi_mr_reg]
    unless-fixed: tcp-region-close-locked
