class Glossy extends Material;
