// Package system implements host_package, host_service, host_user and host_group, and discovers the
// ones that a host has. It changes them only through the system's own programs, such as apt-get,
// systemctl and useradd.
package system

import "github.com/reeve/reeve/internal/handler/host/resource"

const (
	groupType   = "host_group"
	packageType = "host_package"
	serviceType = "host_service"
	userType    = "host_user"
)

// Types returns the types by name. The ready command of a service runs in workDir.
func Types(workDir string) map[string]resource.Type {
	return map[string]resource.Type{
		groupType:   resource.FromKind(groupKind{}, resource.Naming{Attribute: "name", Namespace: "group", CheckName: checkAccountName}),
		packageType: resource.FromKind(packageKind{}, resource.Naming{Attribute: "name", Namespace: "package", CheckName: checkPackageName}),
		serviceType: serviceResource{resource.Naming{Attribute: "name", Namespace: "service", CheckName: checkUnitName, Canonical: fullUnitName}, workDir},
		userType:    resource.FromKind(userKind{}, resource.Naming{Attribute: "name", Namespace: "user", CheckName: checkAccountName}),
	}
}
