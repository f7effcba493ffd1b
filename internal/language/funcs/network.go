package funcs

import (
	"math/big"
	"net"
	"regexp"
	"strings"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var leadingZeros = regexp.MustCompile(`\b0+([0-9a-fA-F])`)

// withoutLeadingZeros lets package net read an address such as 010.0.0.1, which it
// refuses and the language takes as decimal.
func withoutLeadingZeros(address string) string { return leadingZeros.ReplaceAllString(address, "$1") }

func parsePrefix(text string) (*net.IPNet, error) {
	_, network, err := net.ParseCIDR(withoutLeadingZeros(text))
	if err != nil {
		return nil, errors.Errorf(`%q is not an address prefix in CIDR notation, such as "10.0.0.0/16"`, text)
	}
	return network, nil
}

func prefixArg(args []cty.Value, i int) (*net.IPNet, error) {
	network, err := parsePrefix(args[i].AsString())
	if err != nil {
		return nil, function.NewArgError(i, err)
	}
	return network, nil
}

func cidrNetmask(prefix string) (string, error) {
	network, err := parsePrefix(prefix)
	if err != nil {
		return "", err
	}
	if network.IP.To4() == nil {
		return "", errors.New("only an IPv4 prefix has a netmask")
	}
	return net.IP(network.Mask).String(), nil
}

var cidrHostFunc = typed(cty.String,
	[]function.Parameter{{Name: "prefix", Type: cty.String}, {Name: "hostnum", Type: cty.Number}},
	func(args []cty.Value) (cty.Value, error) {
		network, err := prefixArg(args, 0)
		if err != nil {
			return cty.NilVal, err
		}
		number, err := wholeArg[big.Int](args, 1)
		if err != nil {
			return cty.NilVal, err
		}
		host, err := cidr.HostBig(network, number)
		if err != nil {
			return cty.NilVal, function.NewArgError(1, err)
		}
		return cty.StringVal(host.String()), nil
	})

var cidrSubnetFunc = typed(cty.String,
	[]function.Parameter{{Name: "prefix", Type: cty.String}, {Name: "newbits", Type: cty.Number}, {Name: "netnum", Type: cty.Number}},
	func(args []cty.Value) (cty.Value, error) {
		network, err := prefixArg(args, 0)
		if err != nil {
			return cty.NilVal, err
		}
		newBits, err := wholeArg[int](args, 1)
		if err != nil {
			return cty.NilVal, err
		}
		number, err := wholeArg[big.Int](args, 2)
		if err != nil {
			return cty.NilVal, err
		}
		subnet, err := cidr.SubnetBig(network, *newBits, number)
		if err != nil {
			return cty.NilVal, err
		}
		return cty.StringVal(subnet.String()), nil
	})

var cidrSubnetsFunc = function.New(&function.Spec{
	Params:       stringParams("prefix"),
	VarParam:     &function.Parameter{Name: "newbits", Type: cty.Number},
	Type:         function.StaticReturnType(cty.List(cty.String)),
	RefineResult: notNull,
	Impl:         cidrSubnets,
})

// cidrSubnets places each subnet at the first aligned address after the one before.
func cidrSubnets(args []cty.Value, _ cty.Type) (cty.Value, error) {
	network, err := prefixArg(args, 0)
	if err != nil {
		return cty.NilVal, err
	}
	if len(args) == 1 {
		return cty.ListValEmpty(cty.String), nil
	}
	length, bits := network.Mask.Size()
	var subnets []cty.Value
	var last *net.IPNet
	for i := 1; i < len(args); i++ {
		newBits, err := wholeArg[int](args, i)
		if err != nil {
			return cty.NilVal, err
		}
		if most := min(bits-length, 32); *newBits < 1 || *newBits > most {
			return cty.NilVal, function.NewArgErrorf(i, "a /%d prefix can be extended by at least 1 bit and at most %d", length, most)
		}
		next, wrapped := &net.IPNet{IP: network.IP, Mask: net.CIDRMask(length+*newBits, bits)}, false
		if last != nil {
			next, wrapped = cidr.NextSubnet(last, length+*newBits)
		}
		if wrapped || !network.Contains(next.IP) {
			return cty.NilVal, function.NewArgErrorf(i, "%s has no room for a /%d subnet after %s", network, length+*newBits, last)
		}
		subnets, last = append(subnets, cty.StringVal(next.String())), next
	}
	return cty.ListVal(subnets), nil
}

var cidrContainsFunc = typed(cty.Bool, stringParams("containing_prefix", "contained_ip_or_prefix"),
	func(args []cty.Value) (cty.Value, error) {
		network, err := prefixArg(args, 0)
		if err != nil {
			return cty.NilVal, err
		}
		text := args[1].AsString()
		first := net.ParseIP(withoutLeadingZeros(text))
		last := first
		if strings.Contains(text, "/") {
			inner, err := prefixArg(args, 1)
			if err != nil {
				return cty.NilVal, err
			}
			first, last = cidr.AddressRange(inner)
		}
		if first == nil {
			return cty.NilVal, function.NewArgErrorf(1, "%q is neither an IP address nor a prefix", text)
		}
		if (first.To4() == nil) != (network.IP.To4() == nil) {
			return cty.NilVal, function.NewArgErrorf(1, "%s and %s must both be IPv4 or both IPv6", network, text)
		}
		return cty.BoolVal(network.Contains(first) && network.Contains(last)), nil
	})
