# A region with a key is registered once more in each sub-domain that exists, and nothing keeps those regions. Its
# close takes the key out of each sub-domain's map without the progress lock, under which peers' writes are checked.
format: 1
title: A region that peers may use leaks its copy in each sub-domain
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: memory, size: 64}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - close: window
expect:
  - kind: leak
    stack: [ofi_mr_regattr, xnet_mr_regattr, xnet_mplex_mr_regattr]
    unless-fixed: subdomains-share-keys
