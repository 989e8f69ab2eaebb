capabilities:
  - name: Packaged products
    source: JUnit files from the product's own CI
    mapping: One result for each package and platform
    consumers: [vscode, desktop]
    owner: release
    requirements:
      - id: HOST-VSIX-LINUX
        rule: The packaged VSIX of this version passes its tests on Linux.
        fix: Put that job's JUnit file, with a `version` property, into the evidence folder as vsix-linux.xml.
        section: "9.5"
        gate: hosts
        profile: release
      - id: HOST-VSIX-MACOS
        rule: The packaged VSIX of this version passes its tests on macOS.
        fix: Put that job's JUnit file, with a `version` property, into the evidence folder as vsix-macos.xml.
        section: "9.5"
        gate: hosts
        profile: release
      - id: HOST-VSIX-WINDOWS
        rule: The packaged VSIX of this version passes its tests on Windows.
        fix: Put that job's JUnit file, with a `version` property, into the evidence folder as vsix-windows.xml.
        section: "9.5"
        gate: hosts
        profile: release
      - id: HOST-TAURI
        rule: The installed Tauri app of this version passes its smoke test.
        fix: Put that job's JUnit file, with a `version` property, into the evidence folder as tauri.xml.
        section: "9.2"
        gate: hosts
        profile: release
