# A closing endpoint frees its receives and writes their error entries with no lock, while another thread of the
# domain uses the same pool and CQ. The bug was in prov/net, which became tcp in 1.18.0.
format: 1
title: Two endpoints that close at once lose an error entry of their CQ
provider: tcp
version: 1.18.0
without-fixes: [tcp-srx-close-locked]
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
threads:
  user:
    copies: 2
    steps:
      - endpoint: {name: ep, domain: dom, cq: cq}
      - receive: {endpoint: ep, count: 4}
      - close: ep
expect:
  - kind: leak
    stack: [ofi_cq_write_error, xnet_srx_close]
    unless-fixed: tcp-srx-close-locked
