# A message from a sender that is not in the AV cannot be saved, so it stalls its connection, and a claim only marks
# that connection. The next receive with its tag resumes the connection, and xnet_handle_tag does not look at the mark.
format: 1
title: A claimed message is given to another receive
provider: tcp
status: confirmed
seeds: 20
peers:
  stranger:
    steps:
      - send: {to: ep, tag: 7}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat: {times: 4, steps: [{sleep: 200ms}, {poll: cq}]}
  - peek: {name: mine, endpoint: ep, tag: 7, then: claim}
  - wait: mine
  - receive: {endpoint: ep, tag: 7}
  - claim: mine
expect:
  - kind: assertion
    message: ENOMSG
    unless-fixed: claim-keeps-stalled-message
