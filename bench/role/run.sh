# Deploys the role on a new test host with $TOOL, whose program is $PROGRAM. Each step leaves its time in
# nanoseconds, and a description of the host, in /var/steps.
umask 022
mkdir /var/steps /var/providers
cd /role

# step NAME ARGUMENT...
step() {
	name=$1
	shift
	start=$(date +%s%N)
	"$PROGRAM" "$@"
	echo $(($(date +%s%N) - start)) >/var/steps/$name.time
	{
		find /etc /home /opt /srv -printf '%p %y %m %u:%g %l\n' -type f -exec sha256sum {} + | sort
		systemctl show app --property=ActiveState,UnitFileState
		cat /run/app/started-with
	} >/var/steps/$name.host
}

export TF_VAR_port=8080
if [ "$TOOL" = Ansible ]; then
	step first --inventory=localhost, playbook.yml
	export TF_VAR_port=8081
	step change --inventory=localhost, playbook.yml
	step repair --inventory=localhost, playbook.yml
	exit
fi

"$PROGRAM" dev --provider-dir /var/providers &
until "$PROGRAM" agent list 2>/dev/null | grep -qw connected; do
	kill -0 $!
	sleep 0.1
done
step first apply . --yes
export TF_VAR_port=8081
step change apply . --yes
step repair repair
kill $!
wait $!
