; Inno Setup's recipe for the installer. build.py gives it the version and the name of its output.

[Setup]
AppId=Klausel
AppName=Klausel
AppVersion={#Version}
SourceDir=..\..
DefaultDirName={autopf}\Klausel
DisableProgramGroupPage=yes
; Installs for one user, without an administrator, unless /ALLUSERS is given.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
SetupIconFile=build\klausel.ico
UninstallDisplayIcon={app}\klausel-desktop.exe
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "de"; MessagesFile: "compiler:Languages\German.isl"

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; Libraries of an earlier version must not stay among the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\klausel\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Klausel"; Filename: "{app}\klausel-desktop.exe"
Name: "{autodesktop}\Klausel"; Filename: "{app}\klausel-desktop.exe"; Tasks: desktopicon

[Registry]
; Klausel joins "Open with", and replaces no default program.
Root: HKA; Subkey: "Software\Classes\Klausel.Contract"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Klausel.Contract\Application"; ValueType: string; ValueName: "ApplicationName"; ValueData: "Klausel"
Root: HKA; Subkey: "Software\Classes\Klausel.Contract\shell\open\command"; ValueType: string; ValueData: """{app}\klausel-desktop.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.pdf\OpenWithProgids"; ValueType: string; ValueName: "Klausel.Contract"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.docx\OpenWithProgids"; ValueType: string; ValueName: "Klausel.Contract"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.doc\OpenWithProgids"; ValueType: string; ValueName: "Klausel.Contract"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.odt\OpenWithProgids"; ValueType: string; ValueName: "Klausel.Contract"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.rtf\OpenWithProgids"; ValueType: string; ValueName: "Klausel.Contract"; Flags: uninsdeletevalue

[Run]
Filename: "{app}\klausel-desktop.exe"; Description: "{cm:LaunchProgram,Klausel}"; Flags: nowait postinstall skipifsilent
