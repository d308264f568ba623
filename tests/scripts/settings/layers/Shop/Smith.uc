class Smith extends Merchant;
