# fi_endpoint(3) says that close discards outstanding operations "with no completions reported". tcp writes an
# FI_ECANCELED entry for each. An application that follows the manual frees the contexts once close has returned, and
# the next read of a CQ that another endpoint shares hands it a dangling pointer. Seen on 1.17.0 and 2.6.0.
format: 1
title: Close reports the receives that it discards, after the application has freed their contexts
provider: tcp
status: confirmed
seeds: 20
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: survivor, domain: dom, cq: cq}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep}
  - close: ep
  - free: rx
  - poll: cq
expect:
  - kind: contract
    message: rule C8
    unless-fixed: close-reports-nothing
