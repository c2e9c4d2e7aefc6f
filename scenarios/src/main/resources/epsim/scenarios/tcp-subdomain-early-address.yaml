# Under FI_THREAD_COMPLETION, fi_enable copies the AV into the endpoint's sub-domain. xnet_mplex_av_dup copies the
# entries but makes no peers for them, so any use of an address that was inserted earlier follows a null pointer.
# Seen on 2.6.0.
format: 1
title: An address that was inserted before fi_enable is unusable under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - insert-address: {av: av, peer: remote}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - one-of:
      - send: {endpoint: ep, to: remote, size: 64}
      - remove-address: {av: av, peer: remote}
expect:
  - kind: null-dereference
    stack: [xnet_add_conn]
    unless-fixed: subdomains-copy-peers
  - kind: null-dereference
    stack: [rxm_av_remove, xnet_mplex_av_remove]
    unless-fixed: subdomains-copy-peers
