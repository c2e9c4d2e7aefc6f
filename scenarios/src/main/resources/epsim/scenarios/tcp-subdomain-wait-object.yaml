# Under FI_THREAD_COMPLETION a domain of RDM endpoints leaves its progress engine zeroed, since only its sub-domains
# need one. xnet_cq_open still asks that engine for its epoll descriptor, through a function pointer. Seen on 2.6.0.
format: 1
title: Opening a CQ with a wait object crashes under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom, wait-object: true}
expect:
  - kind: null-dereference
    stack: [xnet_cq_open]
    unless-fixed: subdomains-watch-at-enable
