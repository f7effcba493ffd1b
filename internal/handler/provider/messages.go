package provider

// These structs are the parts of the protocols' messages that Reeve uses. A tag names the field, or
// lists the names that it has in different messages. TestEveryFieldIsInBothProtocols checks them.

// enum is the name of an enum's value, or empty for one that is not known.
type enum string

type wireValue struct {
	Msgpack []byte `wire:"msgpack"`
	JSON    []byte `wire:"json"`
}

type wireIdentity struct {
	Data wireValue `wire:"identity_data"`
}

type wireRaw struct {
	JSON []byte `wire:"json"`
}

type wireTime struct {
	Seconds int64 `wire:"seconds"`
}

type wirePath struct {
	Steps []struct {
		Name  *string `wire:"attribute_name"`
		Key   *string `wire:"element_key_string"`
		Index *int64  `wire:"element_key_int"`
	} `wire:"steps"`
}

type diagnostics []struct {
	Severity  enum     `wire:"severity"`
	Summary   string   `wire:"summary"`
	Detail    string   `wire:"detail"`
	Attribute wirePath `wire:"attribute"`
}

type clientCapabilities struct {
	WriteOnly bool `wire:"write_only_attributes_allowed"`
}

var capabilities = clientCapabilities{WriteOnly: true}

type wireSchema struct {
	Version int64     `wire:"version"`
	Block   wireBlock `wire:"block"`
}

type wireBlock struct {
	Attributes []wireAttribute `wire:"attributes"`
	Blocks     []struct {
		Name     string    `wire:"type_name"`
		Block    wireBlock `wire:"block"`
		Nesting  enum      `wire:"nesting"`
		MinItems int64     `wire:"min_items"`
		MaxItems int64     `wire:"max_items"`
	} `wire:"block_types"`
}

type wireAttribute struct {
	Name   string `wire:"name"`
	Type   []byte `wire:"type"`
	Nested *struct {
		Attributes []wireAttribute `wire:"attributes"`
		Nesting    enum            `wire:"nesting"`
	} `wire:"nested_type"` // only in protocol 6
	Required  bool `wire:"required"`
	Optional  bool `wire:"optional"`
	Computed  bool `wire:"computed"`
	Sensitive bool `wire:"sensitive"`
	WriteOnly bool `wire:"write_only"`

	Deprecated  bool   `wire:"deprecated"`
	Deprecation string `wire:"deprecation_message"` // older providers give none
}

type wireFunction struct {
	Parameters []wireParameter `wire:"parameters"`
	Variadic   *wireParameter  `wire:"variadic_parameter"`
	Return     struct {
		Type []byte `wire:"type"`
	} `wire:"return"`
}

type wireParameter struct {
	Name      string `wire:"name"`
	Type      []byte `wire:"type"`
	AllowNull bool   `wire:"allow_null_value"`
}

type empty struct{}

// response is the answer to any call about a configuration or an object. The parts that a call lacks
// stay zero.
type response struct {
	State       wireValue          `wire:"state|new_state|planned_state|upgraded_state|target_state|result"`
	Private     []byte             `wire:"private|planned_private|target_private"`
	Identity    wireIdentity       `wire:"new_identity|planned_identity|upgraded_identity|target_identity"`
	Imported    []importedResource `wire:"imported_resources"`
	Replace     []wirePath         `wire:"requires_replace"`
	Legacy      bool               `wire:"legacy_type_system"`
	RenewAt     *wireTime          `wire:"renew_at"`
	Deferred    *empty             `wire:"deferred"`
	Diagnostics diagnostics        `wire:"diagnostics"`
}

type schemaResponse struct {
	Provider     wireSchema              `wire:"provider"`
	Resources    map[string]wireSchema   `wire:"resource_schemas"`
	DataSources  map[string]wireSchema   `wire:"data_source_schemas"`
	Ephemerals   map[string]wireSchema   `wire:"ephemeral_resource_schemas"`
	Functions    map[string]wireFunction `wire:"functions"`
	Meta         wireSchema              `wire:"provider_meta"`
	Diagnostics  diagnostics             `wire:"diagnostics"`
	Capabilities struct {
		PlanDestroy    bool `wire:"plan_destroy"`
		SchemaOptional bool `wire:"get_provider_schema_optional"`
	} `wire:"server_capabilities"`
}

type identitySchemasResponse struct {
	Schemas map[string]struct {
		Version    int64 `wire:"version"`
		Attributes []struct {
			Name string `wire:"name"`
			Type []byte `wire:"type"`
		} `wire:"identity_attributes"`
	} `wire:"identity_schemas"`
	Diagnostics diagnostics `wire:"diagnostics"`
}

type validateProviderRequest struct {
	Config wireValue `wire:"config"`
}

type configureRequest struct {
	TerraformVersion string             `wire:"terraform_version"`
	Config           wireValue          `wire:"config"`
	Capabilities     clientCapabilities `wire:"client_capabilities"`
}

type validateResourceRequest struct {
	Type         string             `wire:"type_name"`
	Config       wireValue          `wire:"config"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type validateDataRequest struct {
	Type   string    `wire:"type_name"`
	Config wireValue `wire:"config"`
}

type upgradeRequest struct {
	Type    string  `wire:"type_name"`
	Version int64   `wire:"version"`
	Stored  wireRaw `wire:"raw_state|raw_identity"`
}

type moveStateRequest struct {
	Provider        string   `wire:"source_provider_address"`
	From            string   `wire:"source_type_name"`
	To              string   `wire:"target_type_name"`
	Version         int64    `wire:"source_schema_version"`
	State           wireRaw  `wire:"source_state"`
	Private         []byte   `wire:"source_private"`
	Identity        *wireRaw `wire:"source_identity"`
	IdentityVersion int64    `wire:"source_identity_schema_version"`
}

type importRequest struct {
	Type         string             `wire:"type_name"`
	ID           string             `wire:"id"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type importedResource struct {
	Type     string       `wire:"type_name"`
	State    wireValue    `wire:"state"`
	Private  []byte       `wire:"private"`
	Identity wireIdentity `wire:"identity"`
}

type readRequest struct {
	Type         string             `wire:"type_name"`
	State        wireValue          `wire:"current_state"`
	Private      []byte             `wire:"private"`
	Identity     wireIdentity       `wire:"current_identity"`
	Meta         wireValue          `wire:"provider_meta"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type planRequest struct {
	Type         string             `wire:"type_name"`
	Prior        wireValue          `wire:"prior_state"`
	Proposed     wireValue          `wire:"proposed_new_state"`
	Config       wireValue          `wire:"config"`
	Private      []byte             `wire:"prior_private"`
	Identity     wireIdentity       `wire:"prior_identity"`
	Meta         wireValue          `wire:"provider_meta"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type applyRequest struct {
	Type     string       `wire:"type_name"`
	Prior    wireValue    `wire:"prior_state"`
	Planned  wireValue    `wire:"planned_state"`
	Config   wireValue    `wire:"config"`
	Private  []byte       `wire:"planned_private"`
	Identity wireIdentity `wire:"planned_identity"`
	Meta     wireValue    `wire:"provider_meta"`
}

type readDataRequest struct {
	Type         string             `wire:"type_name"`
	Config       wireValue          `wire:"config"`
	Meta         wireValue          `wire:"provider_meta"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type openRequest struct {
	Type         string             `wire:"type_name"`
	Config       wireValue          `wire:"config"`
	Capabilities clientCapabilities `wire:"client_capabilities"`
}

type leaseRequest struct {
	Type    string `wire:"type_name"`
	Private []byte `wire:"private"`
}

type callRequest struct {
	Name      string      `wire:"name"`
	Arguments []wireValue `wire:"arguments"`
}

type callResponse struct {
	Result wireValue `wire:"result"`
	Error  *struct {
		Text string `wire:"text"`
	} `wire:"error"`
}
