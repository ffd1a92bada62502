version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, gocritic, intrange, modernize, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    depguard:
      rules:
        game: # rules are pure
          files: ["**/game/**", "!$test"]
          deny:
            - { pkg: flipfire/levels, desc: imports run from ui to net to levels to game }
            - { pkg: flipfire/net, desc: imports run from ui to net to levels to game }
            - { pkg: flipfire/ui, desc: imports run from ui to net to levels to game }
            - { pkg: os, desc: rules do no I/O }
            - { pkg: net, desc: rules do no I/O }
        levels:
          files: ["**/levels/**"]
          deny:
            - { pkg: flipfire/net, desc: imports run from ui to net to levels to game }
            - { pkg: flipfire/ui, desc: imports run from ui to net to levels to game }
        net:
          files: ["**/net/**"]
          deny:
            - { pkg: flipfire/ui, desc: imports run from ui to net to levels to game }
    forbidigo:
      analyze-types: true
      forbid:
        - { pattern: '^time\.(Now|Since|Until|Sleep|After.*|New.*)$', msg: rules have no clock }
        - { pattern: '^rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle)$', msg: rules have no global random source }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - { linters: [forbidigo], path-except: ^game/ }
      - { linters: [errcheck], source: 'defer .*\.Close\(\)' }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
