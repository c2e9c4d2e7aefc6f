# Two error paths under FI_THREAD_COMPLETION. If fi_endpoint cannot make its passive endpoint, it closes the receive
# context, which crashes as in tcp-subdomain-close-before-enable. And xnet_mplex_av_dup ignores a failure to put the
# AV's copy on its list, so that copy gets no later address, and nothing closes it or its sub-domain.
format: 1
title: A failed allocation crashes fi_endpoint or loses an AV under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 2000
peers: [remote]
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - one-of:
      - send: {endpoint: ep, to: remote}
      - read: {endpoint: ep, from: remote}
      - close: ep
faults:
  - allocation-fails
expect:
  - kind: null-dereference
    stack: [xnet_srx_close, xnet_init_rdm]
    unless-fixed: subdomains-close-without-engine
  - kind: null-dereference
    stack: [xnet_srx_close, xnet_rdm_close]
    unless-fixed: subdomains-close-without-engine
  - kind: out-of-bounds
    stack: [rxm_av_max_peers, xnet_rdm_close]
    unless-fixed: subdomains-close-without-engine
  - kind: null-dereference
    stack: [xnet_rdm_send]
    unless-fixed: subdomains-close-failed-copy
  - kind: null-dereference
    stack: [xnet_rdm_read]
    unless-fixed: subdomains-close-failed-copy
  - kind: leak
    stack: [xnet_mplex_av_dup]
    unless-fixed: subdomains-close-failed-copy
  - kind: leak
    stack: [xnet_domain_open, xnet_rdm_resolve_domains]
    unless-fixed: subdomains-close-failed-copy
