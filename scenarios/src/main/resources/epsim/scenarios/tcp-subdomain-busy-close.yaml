# Under FI_THREAD_COMPLETION an endpoint's references move to a sub-domain and to the AV's copy in it. Closing the
# domain or the AV ignores that those refuse, frees the object and returns 0. Seen on 2.6.0. A thread that
# uses the object meanwhile reads freed memory.
format: 1
title: A domain or AV that is in use closes under FI_THREAD_COMPLETION
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - one-of:
      - close: {object: dom, result: EBUSY}
      - close: {object: av, result: EBUSY}
expect:
  - kind: contract
    message: fi_close(dom)
    unless-fixed: subdomains-refuse-busy-close
  - kind: contract
    message: fi_close(av)
    unless-fixed: subdomains-refuse-busy-close
