# The first process of a test host. It starts in the folder that is to be the root, and becomes systemd.
# Its arguments are the names of the script's variables, and then the paths that are to be visible.
[ $$ = 1 ]
variables=$1
shift
umask 022
mount --make-rprivate /
mount --bind "$PWD" "$PWD"
cd "$PWD"
chmod 755 .
mkdir -p dev etc/init.d etc/systemd/system home opt proc root run srv sys tmp var/log var/mail var/tmp
chmod 1777 tmp var/tmp

# show FROM TO
show() {
	if [ -d "$1" ]; then mkdir -p "$2"; else mkdir -p "${2%/*}" && touch "$2"; fi
	mount --rbind "$1" "$2"
	mount -o remount,bind,ro "$2"
}
for path in /usr /bin /sbin /lib /lib64; do
	if [ -L $path ]; then cp -P $path .; elif [ -d $path ]; then show $path .$path; fi
done
for path in "$@"; do show "$path" ".$path"; done

mount -t proc proc proc
show proc/sys proc/sys
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup
# A process of another namespace is listed as 0, and systemd would move it.
if grep -qx 0 sys/fs/cgroup/cgroup.procs; then
	echo "the cgroup is not the host's own" >&2
	exit 1
fi
mount -t tmpfs -o mode=755 tmpfs run
mount -t tmpfs -o mode=755 tmpfs dev
for device in null zero random urandom; do
	touch dev/$device
	mount --bind /dev/$device dev/$device
done
touch console dev/console
mount --bind console dev/console

printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/:/bin/false >etc/passwd
printf '%s\n' root:x:0: nogroup:x:65534: >etc/group
echo USERGROUPS_ENAB yes >etc/login.defs
echo 127.0.0.1 localhost >etc/hosts
echo 0123456789abcdef0123456789abcdef >etc/machine-id

# Of the machine's units and generators, it gets only the one that makes units of SysV scripts.
mkdir run/generators
ln -s /lib/systemd/system-generators/systemd-sysv-generator run/generators
for dir in lib/systemd/system usr/lib/systemd/system usr/local/lib/systemd/system; do
	if [ -d $dir ]; then mount -t tmpfs -o mode=755 tmpfs $dir; fi
done
for target in sysinit basic sockets timers multi-user shutdown; do
	printf '[Unit]\nDefaultDependencies=no\n' >lib/systemd/system/$target.target
done
cat >lib/systemd/system/script.service <<END
[Unit]
SuccessAction=exit-force
FailureAction=exit-force
[Service]
ExecStart=/bin/sh -e /script
PassEnvironment=$variables
StandardOutput=append:/output
END

mkdir machine
pivot_root . machine
umount --lazy /machine
rmdir /machine
cd /
exec env container=reeve-test SYSTEMD_GENERATOR_PATH=/run/generators /lib/systemd/systemd --unit=script.service --log-target=console
