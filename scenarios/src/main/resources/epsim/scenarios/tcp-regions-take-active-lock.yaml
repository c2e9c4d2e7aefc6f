# Regions are registered and closed under the lock of MSG endpoints, which does nothing in a domain of RDM endpoints.
format: 1
title: In a domain of RDM endpoints, nothing guards the map of keys
provider: tcp
version: 1.18.1
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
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
    unless-fixed: tcp-regions-take-active-lock
