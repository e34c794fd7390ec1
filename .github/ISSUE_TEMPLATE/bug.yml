name: Bug report
description: banmen gave a wrong answer, lost something or crashed.
body:
  - type: textarea
    id: what
    attributes:
      label: What happened, and what did you expect?
    validations:
      required: true
  - type: textarea
    id: recording
    attributes:
      label: A recording
      description: >-
        Add `--record bug.txt` to the engine's command line, in your GUI or your script, and do it again.
        Then paste that file here. It holds every command and reply, so read it first if your games are private.
        For a subcommand, paste the command, its output and a small input file.
        For the browser board, paste the link from Share.
      render: text
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: Version and system
      description: What `banmen --version` prints, your operating system, and the GUI or browser.
    validations:
      required: true
