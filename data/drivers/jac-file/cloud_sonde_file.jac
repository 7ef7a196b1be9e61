# >>>FILE id="cloud_sonde_file" family="abilities" source="cloud_sonde" instruction="Declare a walker Sonde with the field altitude: int = 0 and no abilities, and a node Cloud with the field base: int. Cloud has the ability reach, on Sonde entry, which sets the visiting sonde's altitude to the cloud's base and then sends the sonde on to the nodes this cloud points to."
walker Sonde {
    has altitude: int = 0;
}

node Cloud {
    has base: int;
    can reach with Sonde entry {
        visitor.altitude = self.base;
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    stratus = Cloud(base=300);
    alto = Cloud(base=4200);
    print(Sonde().altitude, (stratus spawn Sonde(altitude=50)).altitude);
    stratus ++> alto;
    print((stratus spawn Sonde()).altitude);
    alto ++> Cloud(base=2500);
    print((stratus spawn Sonde()).altitude, stratus.base, alto.base);
}
# <<<HIDDEN
