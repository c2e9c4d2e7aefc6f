# Under FI_THREAD_COMPLETION a memory region is registered with each sub-domain that exists, and those copies are never
# freed. If it has no remote access, and so no key, a later sub-domain takes no reference for it, but from 2.5.0 its close
# drops one all the same. That sub-domain then never closes, and closing the fabric gives -FI_EBUSY. Both were
# seen on 2.6.0, the first under Valgrind.
format: 1
title: A memory region leaks a sub-domain under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - buffer: {name: buf, size: 4KiB}
  - mr: {name: early, domain: dom, buffer: buf}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - mr: {name: late, domain: dom, buffer: buf}
expect:
  - kind: leak
    stack: [xnet_domain_open, xnet_rdm_resolve_domains]
    unless-fixed: subdomains-skip-keyless-regions
  - kind: leak
    stack: [ofi_mr_regattr, xnet_mplex_mr_regattr]
    unless-fixed: subdomains-skip-keyless-regions
