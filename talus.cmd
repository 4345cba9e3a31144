@echo off
rem Runs the talus command on JDK 25, building it first when the jar is missing.
rem TALUS_OPTS holds extra JVM flags, such as -Xmx64m.
rem There are no blocks in brackets, because a bracket in a path would end one.
setlocal DisableDelayedExpansion
set "root=%~dp0"
set "jar=%root%cli\target\talus.jar"

set "jdk="
call :offer "%JAVA25_HOME%"
call :offer "%JAVA_HOME%"
for %%p in (javac.exe) do set "javac=%%~$PATH:p"
if defined javac call :offer "%javac%\..\.."
for %%v in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto" BellSoft) do call :search "%ProgramFiles%\%%~v"
call :search "%USERPROFILE%\.jdks"
if not defined jdk goto no_jdk
if exist "%jar%" goto run

for %%p in (mvn.cmd) do set "mvn=%%~$PATH:p"
if not defined mvn goto no_maven
>&2 echo talus: building "%jar%"
set "JAVA_HOME=%jdk%"
pushd "%root%"
rem Standard input and output belong to the command, so Maven gets neither.
call "%mvn%" -B -q -pl cli -am package -Dmaven.test.skip -Dspotless.check.skip -Dmaven.javadoc.skip <nul >&2
if errorlevel 1 goto build_failed
popd

:run
rem The jar's manifest holds the other flags.
"%jdk%\bin\java.exe" --sun-misc-unsafe-memory-access=allow %TALUS_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

:search
if not exist "%~1" exit /b
pushd "%~1"
for /d %%h in (*) do call :offer "%~1\%%h"
popd
exit /b

:offer
if defined jdk exit /b
if not exist "%~1\bin\javac.exe" exit /b
if not exist "%~1\release" exit /b
set "version=none"
for /f "usebackq tokens=1,2 delims==" %%a in ("%~1\release") do if "%%a"=="JAVA_VERSION" set "version=%%~b"
if "%version:~0,2%"=="25" set "jdk=%~f1"
exit /b

:no_jdk
>&2 echo talus: JDK 25 was not found. Install one, such as Temurin 25 from https://adoptium.net, and set JAVA25_HOME to it if it is in an unusual place.
exit /b 1

:no_maven
>&2 echo talus: Maven was not found. Install Maven 3.8 or later to build Talus.
exit /b 1

:build_failed
popd
>&2 echo talus: the build failed.
exit /b 1
